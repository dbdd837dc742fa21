"""Installs the libraries and bundles a page from them, each once, in the user's cache folder."""

import hashlib
from pathlib import Path

from support.failure import BenchError
from support.packages import Commands, Package, install_once

MANIFESTS = [Path(__file__).with_name(name) for name in ("package.json", "package-lock.json")]
PAGES = Path(__file__).with_name("pages")
SHARED = sorted((PAGES / "shared").iterdir())
ESBUILD_FLAGS = [
    *("--bundle", "--minify", "--format=esm", "--jsx=automatic", "--log-level=error"),
    *('--define:process.env.NODE_ENV="production"', "--loader:.ttf=dataurl", "--loader:.png=dataurl"),
]


def libraries() -> Path:
    """Returns their `node_modules`."""

    def commands(folder: Path) -> Commands:
        return [["cp", *MANIFESTS, folder], ["npm", "ci", "--ignore-scripts", "--no-audit", "--prefix", folder]]

    return install_once(Package("widget-libraries", _digest(MANIFESTS)), commands) / "node_modules"


def bundle(page: str) -> Path:
    """Returns a folder with a bundle of each file `pages/PAGE.*`, and with the styles that it imports."""
    entries = sorted(PAGES.glob(f"{page}.*"))
    if not entries:
        raise BenchError(f"{PAGES} has no page named {page}")

    def commands(folder: Path) -> Commands:
        # Where the sources lie, the project's own `node_modules` would be found first.
        copies = [folder / entry.name for entry in entries]
        return [
            ["cp", "--recursive", *entries, PAGES / "shared", folder],
            ["ln", "--symbolic", libraries(), folder],
            [folder / "node_modules/.bin/esbuild", *copies, *ESBUILD_FLAGS, f"--outdir={folder}/bundle"],
        ]

    version = _digest([*entries, *SHARED, *MANIFESTS, Path(__file__)])
    return install_once(Package(f"widget-{page}", version), commands) / "bundle"


def _digest(files: list[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:12]
