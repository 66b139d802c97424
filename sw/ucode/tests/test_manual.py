import re
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs" / "kernels.md"


def test_the_example_runs_and_checks_its_own_answer():
    (example,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    assert "\nassert " in example
    exec(example, {})
