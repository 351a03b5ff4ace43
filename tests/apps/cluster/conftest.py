import os
import shutil
import subprocess

import pytest

# Ranks stay on this machine, may outnumber its cores, and may be root's.
OPEN_MPI = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_hwloc_base_binding_policy": "none",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
}


class Launcher:
    def __init__(self, program, folder):
        self.program, self.folder = program, folder

    def start(self, *arguments, env=None, **options):
        """`arguments` are mpirun's."""
        return subprocess.Popen(
            ["mpirun", *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **OPEN_MPI, **(env or {})},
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
def mpi(build, tmp_path):
    """Runs wavekern-mpi in the test's folder."""
    program = build / "bin/wavekern-mpi"
    if not program.exists() or not shutil.which("mpirun"):
        pytest.skip("MPI is not installed")
    return Launcher(program, tmp_path)
