import signal
import subprocess
import sys
import threading

import backsolve
import pytest

# Long enough that no machine finishes it before it is stopped.
LONG_JOB = "import backsolve; backsolve.generate('dodgem-6', '.', max_counters=4, progress=print)"


def test_progress_comes_on_the_callers_thread_and_ends_whole(tmp_path):
    calls = []

    def progress(done, total):
        calls.append((threading.current_thread(), done == total))

    table = backsolve.generate("dodgem-3-misere", tmp_path, threads=2, progress=progress)
    assert (table.probe().outcome, table.probe().depth) == ("loss", 25)
    assert calls[-1] == (threading.current_thread(), True)


def test_endgames_alone(tmp_path):
    table = backsolve.generate("dodgem-5", tmp_path, max_counters=2)
    positions = table.sample(1000).positions
    assert max(position[:-2].count(side) for position in positions for side in "wb") == 2
    with pytest.raises(backsolve.MissingTableError, match="generate dodgem-5"):
        table.probe()


def test_an_exception_from_progress_stops_the_work_and_frees_the_table(tmp_path):
    with pytest.raises(ZeroDivisionError):
        backsolve.generate("dodgem-6", tmp_path, max_counters=4, progress=lambda done, _: done / 0)
    assert backsolve.generate("dodgem-6", tmp_path, max_counters=1).sample(1).positions


def test_ctrl_c_raises_keyboard_interrupt(tmp_path):
    # A job in the background inherits an ignored SIGINT.
    listen = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    command = [sys.executable, "-u", "-c", listen + LONG_JOB]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[1].endswith("KeyboardInterrupt\n")
    with pytest.raises(backsolve.MissingTableError):
        backsolve.open("dodgem-6", tmp_path).probe("w...../w...../w...../w...../....../.bbbb. w")


def test_a_tilde_means_the_home_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    backsolve.generate("hex-2", "~/tables")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
    assert backsolve.open("hex-2", tmp_path / "home" / "tables").probe().outcome == "win"
