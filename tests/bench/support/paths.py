"""Places in the repository."""

from pathlib import Path

DEFAULT_BINARY = Path(__file__).resolve().parents[3] / "build/browser-agent"
