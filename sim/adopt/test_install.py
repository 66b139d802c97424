"""The wheel and the git URL, used from an empty folder with an empty cache."""

import os
import signal
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.sdist import SdistBuilder

from sim.e2e.client import ROOT, SEALCORE

CHECKOUT_VARIABLES = "PYTHON", "NODE_PATH", "JAVA_HOME", "SBT_OPTS", "COURSIER", "MAKE"


@pytest.fixture(scope="module")
def wheel():
    (wheel,) = (ROOT / "build" / "dist").glob("*.whl")
    return wheel


class User:
    def __init__(self, home):
        self.home, self.cache = home, home / "cache" / "sealcore"
        self.program = [home / "venv" / "bin" / "sealcore"]
        kept = {k: v for k, v in os.environ.items() if not k.startswith(CHECKOUT_VARIABLES)}
        self.env = kept | {"PATH": os.defpath, "XDG_CACHE_HOME": str(self.cache.parent)}

    def pip_install(self, source):
        subprocess.run([sys.executable, "-m", "venv", "venv"], cwd=self.home, check=True)
        command = ["venv/bin/pip", "install", "--quiet", source]
        subprocess.run(command, cwd=self.home, env=self.env, check=True)

    def unzip(self, wheel):
        """Much quicker than pip, since the dependencies are those of this Python."""
        zipfile.ZipFile(wheel).extractall(self.home / "site")
        self.env["PYTHONPATH"] = str(self.home / "site")
        self.program = [sys.executable, "-m", "sealcore"]

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
        options = {"cwd": self.home, "env": self.env, "text": True, "start_new_session": True}
        return subprocess.Popen([*self.program, *arguments], **pipes, **options)

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        output, errors = process.communicate()
        assert process.returncode == status, output + errors
        return output


@pytest.fixture
def user(tmp_path):
    return User(tmp_path)


def test_only_the_project_is_packed(tmp_path):
    (tmp_path / "pyproject.toml").write_text((ROOT / "pyproject.toml").read_text())
    for name in "Makefile", "club.members":
        (tmp_path / name).touch()
    packed = {file.relative_path for file in SdistBuilder(str(tmp_path)).recurse_included_files()}
    assert packed == {"Makefile", "pyproject.toml"}


def test_the_default_verilog_needs_no_tool(user, wheel):
    user.unzip(wheel)
    racing = [user.start("generate", name, "--bus", name) for name in ("wishbone", "axi4lite")]
    assert [(run.communicate()[1], run.returncode)[1] for run in racing] == [0, 0]
    made = (user.home / "wishbone" / "rtl" / "Sealcore.v").read_text()
    assert made == (ROOT / "build/variants/default-wishbone-portable/Sealcore.v").read_text()
    assert not list(user.cache.glob("*/.tools"))


def test_nothing_of_an_unfinished_step_is_trusted(user, wheel):
    user.unzip(wheel)
    user.run("generate", "first")
    (tree,) = user.cache.iterdir()
    (tree / "unfinished").touch()
    (tree / "build/variants/default-wishbone-portable/Sealcore.v").write_text("cut sh")
    user.run("generate", "second")
    subprocess.run(["diff", "-r", "first", "second"], cwd=user.home, check=True)


def test_the_benchmarks_make_needs_no_developers_tool(user, wheel):
    user.unzip(wheel)
    user.run("generate")
    dry_run = f"""
import subprocess, sys
sys.path.append({str(ROOT)!r})
from sealcore.bench import software
software.require_built = lambda _: None
software._run = lambda _, make: subprocess.run([*make, "--dry-run"], cwd=software.ROOT, check=True)
software._build("wolfssl", "x25519")
"""
    user.program, user.env["PATH"] = [sys.executable, "-c"], os.environ["PATH"]
    recipes = user.run(dry_run)
    assert ("x25519.bin" in recipes, ".tools/bootstrap" in recipes) == (True, False)


def test_the_doctor_names_what_is_missing(user, wheel):
    user.unzip(wheel)
    assert "missing  the simulator: `sealcore demo` gets it" in user.run("doctor")
    assert not user.cache.exists()
    user.env["XDG_CACHE_HOME"] = str(user.home / "my cache")
    assert "MISSING  no space in that folder's name: set XDG_" in user.run("doctor", status=1)
    assert "ok       the simulator\n" in subprocess.check_output([SEALCORE, "doctor"], text=True)


@pytest.mark.full
def test_the_wheel_recovers_from_killed_first_runs_and_needs_no_java(user, wheel):
    user.pip_install(wheel)
    for step in "Installing Python packages", "Building the simulator":
        with user.start("demo") as killed:
            assert any(step in line for line in killed.stderr)
            os.killpg(killed.pid, signal.SIGKILL)
    assert "Self-check passed" in user.run("demo")
    assert not list(user.cache.glob("*/.tools/java*"))


@pytest.mark.full
def test_a_git_url(user):
    user.pip_install(f"git+{ROOT.as_uri()}")
    assert "Self-check passed" in user.run("demo")
