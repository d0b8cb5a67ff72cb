"""The built wheel holds all that the main job needs."""

import subprocess
import sys
import sysconfig
import zipfile

from samples import CHINESE_FILE, ENGLISH_FILE, ROOT


def test_the_wheel_runs_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size < 3_000_000  # the models' weights fit in this, and no data set does
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")

    def nutgraf(*arguments):
        # Without `site`, the editable install's path file is not read.
        paths = [str(tmp_path / "site"), sysconfig.get_path("purelib")]
        program = f"import sys; sys.path[:0] = {paths}; import nutgraf.__main__"
        command = [sys.executable, "-S", "-c", program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    assert "night ferry" in nutgraf("summarize", ENGLISH_FILE)
    assert "社区食堂" in nutgraf("keywords", CHINESE_FILE)
