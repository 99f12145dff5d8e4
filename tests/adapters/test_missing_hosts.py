"""What a base install does, shown by a Python that cannot import the hosts."""

import subprocess
import sys

import pytest

HOSTS = "ctranslate2 datasets opusfilter sklearn spacy stanza torch transformers".split()


def run_without_hosts(code):
    script = f"import sys; sys.modules.update(dict.fromkeys({HOSTS})); {code}"
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("extra", "code"),
    [
        ("ctranslate2", "from literalize.adapters.ctranslate2 import *; CTranslate2Engine('', '')"),
        ("transformers", "from literalize.adapters.transformers import *; TransformersEngine('')"),
        ("opusfilter", "import literalize.adapters.opusfilter"),
        ("sklearn", "import literalize.adapters.sklearn"),
        ("spacy", "import literalize.adapters.spacy"),
        ("stanza", "import literalize.adapters.stanza"),
        ("stanza", "from literalize.cli.main import main; main(['--parser', 'stanza'])"),
    ],
)
def test_a_missing_host_gives_its_install_command(extra, code):
    result = run_without_hosts(code)
    assert result.returncode == 1
    assert f'pip install ".[{extra}]"' in result.stderr.splitlines()[-1]


def test_other_adapters_need_no_host():
    result = run_without_hosts(
        "from literalize.adapters import command, datasets, opuscleaner, translation; "
        "translation.LiteralTranslator(command.CommandEngine('cat')).translate(['It rained.'])"
    )
    assert (result.returncode, result.stderr) == (0, "")
