"""Fails if a row that is reported done is wrong, one is stored twice, too few are done, or they cost too much."""

import argparse
import csv
import json
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from apps.application import PASSWORD, Facts
from rows.clerk import Clerk
from rows.forms import FORMS, Form, Row, rows_for
from rows.weather import Weather, proxying
from support.channel import Json
from support.chromium import LOOPBACK_ONLY
from support.paths import DEFAULT_BINARY
from support.processes import clean_environment, fresh_home
from support.server import serving

PLAIN_ROWS = 10
LEAST_SHARE_DONE = 0.95
MOST_SHARE_OF_TOKENS = 0.25


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--applications", nargs="+", choices=FORMS, default=FORMS)
    parser.add_argument("--rows", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--binary", type=Path, default=DEFAULT_BINARY)
    parser.add_argument("--log-level", default="error", help="with info, the program tells what each job taught")
    arguments = parser.parse_args()
    held = [_try(name, FORMS[name], arguments) for name in arguments.applications]
    return 0 if all(held) else 1


def _try(name: str, form: Form, arguments: argparse.Namespace) -> bool:
    rows, clerk = rows_for(form, arguments.rows, arguments.seed), Clerk(form)
    with form.application.start() as site, serving(clerk) as model, fresh_home() as home:

        def call(origin: str, *words: str) -> None:
            options = {
                **{"model": "openai/scripted", "baseUrl": f"{model}/v1", "apiKey": "scripted-key"},
                **{"startUrl": origin + form.path, "browserArgs": [LOOPBACK_ONLY], "saveScreenshots": False},
                **{"credentials": {"password": {"env": "PASSWORD"}}, "logLevel": arguments.log_level},
            }
            (home / "options.json").write_text(json.dumps(options))
            command = [arguments.binary.absolute(), *words, "--config", "options.json"]
            environment = clean_environment(home, {"PASSWORD": PASSWORD})
            subprocess.run(command, cwd=home, env=environment, stdout=subprocess.DEVNULL, check=False)

        def enter(origin: str, stem: str, some: Sequence[Row], *flags: str) -> list[Json]:
            with (home / f"{stem}.csv").open("w", newline="") as file:
                writer = csv.DictWriter(file, list(some[0]))
                writer.writeheader()
                writer.writerows(some)
            clerk.tokens = 0
            words = ["batch", f"{stem}.csv", "--task", form.task, "--results", f"{stem}.jsonl"]
            call(origin, *words, "--storage-state", "login.json", "--concurrency", "3", *flags)
            return [json.loads(line) for line in (home / f"{stem}.jsonl").read_text().splitlines()]

        call(site.origin, "run", "Sign in with {{password}}.", "--save-storage-state", "login.json")
        sample = [{**row, "name": f"plain-{row['name']}"} for row in rows if row["kind"] == "valid"][:PLAIN_ROWS]
        enter(site.origin, "plain", sample)
        plain_tokens = clerk.tokens / len(sample) * len(rows)
        with proxying(site.origin, Weather(form, len(rows))) as origin:
            results = enter(origin, "learnt", rows, "--learn")
        return _judge(name, form, rows, results, site.read(site.data), clerk.tokens / plain_tokens)


def _judge(name: str, form: Form, rows: Sequence[Row], results: Sequence[Json], stored: Facts, cost: float) -> bool:
    done = [rows[int(result["id"]) - 1] for result in results if result["success"]]
    wrong = [row for row in done if any(stored.get(key) != value for key, value in form.facts(row).items())]
    twice = {key.split("/")[1] for key in stored if " again" in key}
    valid = sum(row["kind"] == "valid" for row in rows)
    valid_done = sum(row["kind"] == "valid" for row in done)
    ways = Counter(result["doneBy"] for result in results if result["success"])
    print(
        f"{name}: {len(rows)} rows. {valid_done} of the {valid} valid ones are done "
        f"({ways['replay']} replayed, {ways['mend']} mended, {ways['model']} by the model). "
        f"Reported done and wrong: {len(wrong)}. Stored twice: {len(twice)}. Tokens: {cost:.0%} of a plain batch's."
    )
    for row in wrong:
        print(f"  wrong: {dict(row)}")
    for result in results:
        if not result["success"] and rows[int(result["id"]) - 1]["kind"] == "valid":
            print(f"  job {result['id']} failed: {result['result']}")
    return not wrong and not twice and valid_done >= LEAST_SHARE_DONE * valid and cost <= MOST_SHARE_OF_TOKENS
