"""backsolve.main() leaves the process as it found it."""

import os
import signal
import subprocess
import sys
import time

import backsolve
import pytest

# The thread stands for those that NumPy starts on import.
PROLOGUE = """
import os, signal, subprocess, sys, threading, time
import backsolve
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=time.sleep, args=[600], daemon=True).start()

def run_command(words):
    try:
        backsolve.main(None, words.split())
    except SystemExit as error:
        assert error.code == 0, words
"""

COMMANDS = [
    "generate dodgem-4",
    "export dodgem-4 --format csv -o rows.csv",
    "export dodgem-3 --format evalmap -o map.json.gz",
    "verify dodgem-4 --full",
    "pack dodgem-4 --to site --form compact",
    "probe dodgem-4 --batch rows.csv",
]


def run_script(script, directory):
    command = [sys.executable, "-W", "ignore", "-c", PROLOGUE + script]
    subprocess.run(command, cwd=directory, check=True, timeout=60, stdout=subprocess.DEVNULL)


def test_signal_handling_is_restored(tmp_path):
    script = """
run_command("generate hex-3")
assert not signal.pthread_sigmask(signal.SIG_BLOCK, [])
try:
    signal.raise_signal(signal.SIGINT)
    sys.exit("no KeyboardInterrupt")
except KeyboardInterrupt:
    pass
child = subprocess.Popen(["sleep", "600"])
child.terminate()
assert child.wait() == -signal.SIGTERM
"""
    run_script(script, tmp_path)


def test_commands_run_again_after_a_fork(tmp_path):
    script = f"""
for words in {COMMANDS}:
    run_command(words)
if os.fork() == 0:
    signal.alarm(50)
    for words in {COMMANDS}:
        run_command(words)
    os._exit(0)
assert os.wait()[1] == 0
"""
    run_script(script, tmp_path)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_removes_the_temporary_file(tmp_path, number):
    backsolve.generate("dodgem-5", tmp_path / "tablebases")
    script = PROLOGUE + "run_command('export dodgem-5 --format csv -o rows.csv')"
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path) as child:
        while not list(tmp_path.glob("*.unfinished")):
            assert child.poll() is None
            time.sleep(0.001)
        child.send_signal(number)
        assert child.wait(60) == -number
    assert os.listdir(tmp_path) == ["tablebases"]
