"""The code that a model would write to save a table that goes on over many pages, and the file that it leaves."""

import json
from pathlib import Path

from support.failure import BenchError

FILE = "rows.json"

# For tools that run code in the page, where a navigation would end it.
PAGE_FUNCTION = """async () => {
  const rows = [];
  for (let page = document; ; ) {
    for (const row of page.querySelectorAll('tbody tr')) rows.push([...row.cells].map(cell => cell.textContent));
    const next = [...page.links].find(link => link.text === 'Next');
    if (!next) return rows;
    page = new DOMParser().parseFromString(await (await fetch(next.href)).text(), 'text/html');
  }
}"""

OUR_PROGRAM = f"""const rows = [];
for (;;) {{
  for (const row of await tab.locator('tbody tr').allInnerTexts()) rows.push(row.split('\\t'));
  const next = tab.getByRole('link', {{name: 'Next'}});
  if (!await next.count()) break;
  await next.click();
}}
await files.write('{FILE}', rows);
return rows.length;"""


def rows_saved_in(home: Path) -> object:
    """None if there is no such file. Each tool has its own folder for it."""
    file = next(home.rglob(FILE), None)
    try:
        return json.loads(file.read_bytes()) if file else None
    except ValueError as error:
        raise BenchError(f"{FILE} is not JSON: {error}") from None
