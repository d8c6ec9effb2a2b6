import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from scout_tui.cli.importing import import_
from sessions import store


@pytest.fixture
def read():
    """Imports the folder `in` with some flags, and gives each headline result's values by its names."""

    def run(files, flags=""):
        for name, content in ({"a.csv": files} if isinstance(files, str | bytes) else files).items():
            Path("in", name).parent.mkdir(parents=True, exist_ok=True)
            Path("in", name).write_bytes(content.encode() if isinstance(content, str) else content)
        CliRunner().invoke(import_, ["in", "-o", "out.toml", "--force", *shlex.split(flags)], catch_exceptions=False)
        run.evidence = evidence = store.load(Path("out.toml")).evidence
        keys = evidence.measured(evidence.design.headline)
        return {" ".join(filter(None, key[:2])): evidence.samples[key].values.tolist() for key in keys}

    return run
