import os
import shutil
import signal
import subprocess

import pytest


class Launcher:
    def __init__(self, program, folder, settings):
        self.program, self.folder, self.settings = program, folder, settings

    def start(self, *arguments, env=None, **options):
        """`arguments` are mpirun's."""
        env = {**os.environ, **self.settings, **(env or {})}
        two_programs = ["mpirun", "-n", "1", "true", ":", "-n", "1", "true"]
        if ":" in arguments and subprocess.call(two_programs, env=env) == -signal.SIGSEGV:
            pytest.skip("this mpirun crashes on two programs, as Open MPI 5.0.7's does")
        return subprocess.Popen(
            ["mpirun", *map(str, arguments)],
            cwd=self.folder,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **options,
        )

    def launch(self, *arguments, status=0, input=b"", env=None):
        """Returns standard output, and the lines of standard error that are not mpirun's."""
        with self.start(*arguments, env=env) as job:
            try:
                output, errors = job.communicate(input, timeout=120)
            finally:
                job.terminate()
        assert job.returncode == status, errors.decode()
        return output, [x for x in errors.decode().splitlines() if x.startswith("wavekern-mpi")]

    def __call__(self, ranks, *arguments, **options):
        return self.launch("-n", ranks, self.program, *arguments, **options)


@pytest.fixture
def mpi(build, open_mpi, tmp_path):
    """Runs wavekern-mpi in the test's folder."""
    program = build / "bin/wavekern-mpi"
    if not program.exists() or not shutil.which("mpirun"):
        pytest.skip("MPI is not installed")
    return Launcher(program, tmp_path, open_mpi)
