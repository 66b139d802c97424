"""The manual's examples run, and its links, make targets and commands exist."""

import os
import re
import subprocess
import sys

import pytest

from golden.bn254 import G1, G2, pairing
from sealcore.__main__ import make_parser
from sim.e2e.c_program import shown
from sim.e2e.client import ROOT, SEALCORE, run_program

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]
EXAMPLE = re.compile(r"```(\w*)\n(.*?)```", re.DOTALL)

# The tests of these pages' subjects run their examples.
RUN_ELSEWHERE = "adding-a-curve", "ethereum", "files", "groupsc", "kernels", "scheme-calls"
# These take a board or many minutes, so only their make targets and commands are checked.
TOO_LONG = "benchmark", "boards", "fuzzing", "netlist", "sizes"


def examples(page, language):
    return [text for kind, text in EXAMPLE.findall(page.read_text()) if kind == language]


def pages_with(language, *others):
    left_out = (*RUN_ELSEWHERE, *TOO_LONG, *others)
    pages = [page for page in PAGES if page.stem not in left_out and examples(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.stem)


def shell(script, folder):
    path = f"{SEALCORE.parent}:{os.environ['PATH']}"
    command, env = ["bash", "-eo", "pipefail", "-c", script], os.environ | {"PATH": path}
    return subprocess.check_output(command, cwd=folder, env=env, text=True)


@pages_with("sh")
def test_shell_examples(page, tmp_path):
    lines = "".join(examples(page, "sh")).splitlines()
    script = "\n".join(line for line in lines if not line.startswith(("make", "pip ")))
    assert shell(script, tmp_path) or not script


def test_the_answers_that_batch_is_shown_to_give(tmp_path):
    (session,) = examples(ROOT / "docs" / "commands.md", "console")
    for line, answer in re.findall(r"^\$ (.*)\n(.*)", session, re.MULTILINE):
        assert re.fullmatch(re.escape(answer).replace("…", ".*"), shell(line, tmp_path).strip())


@pages_with("python", "integrating")  # whose call examples/litex makes
def test_python_examples(page, tmp_path):
    for example in examples(page, "python"):
        assert "assert " in example
        subprocess.run([sys.executable, "-c", example], cwd=tmp_path, check=True)


def test_the_readme_s_program():
    (source,) = examples(ROOT / "README.md", "c")
    result = run_program(source)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == pairing((42 * G1.generator(), G2.generator())).encode()[:32].hex()


@pages_with("c", "README", "integrating")  # whose header sim/adopt compiles the driver with
def test_fragments_of_c(page):
    fragments = (re.sub(r"#include .*", "", text) for text in examples(page, "c"))
    blocks = (f"{{ {text} {'OK(status);' * ('status =' in text)} }}" for text in fragments)
    declarations = """#include "runtime.h"
        uint8_t key[32], text[40]; size_t size = sizeof text, count = 1; sc_span pieces[1];"""
    assert shown(f"{' '.join(blocks)} show(out, 1);", declarations) == [b"\0"]


def test_links_lead_somewhere():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", EXAMPLE.sub("", page.read_text()), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings}

    broken = []
    for page in PAGES:
        for file, anchor in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", EXAMPLE.sub("", page.read_text())
        ):
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {file}#{anchor}")
    assert not broken


def test_make_targets_and_commands_exist():
    def named(program):
        texts = (page.read_text() for page in PAGES if page.stem != "CHANGELOG")
        pattern = rf"(?:^|`|bin/){program} ([a-z][\w-]*)(?=[ `\n])"
        code = (f"`{span}`" for text in texts for span in text.split("`")[1::2])
        return set(re.findall(pattern, "\n".join(code), re.MULTILINE))

    targets = subprocess.check_output(["make", "help"], cwd=ROOT, text=True)
    assert {"demo", "test"} <= named("make") <= set(re.findall(r"^\S+", targets, re.MULTILINE))
    commands = re.findall(r"^    (\w+)", make_parser().format_help(), re.MULTILINE)
    assert {"batch", "generate"} <= named("sealcore") <= set(commands)
