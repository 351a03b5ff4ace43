import pytest
from seismic_files import Workbench


@pytest.fixture
def bench(wavekern, tmp_path):
    return Workbench(wavekern, tmp_path)


@pytest.fixture(params=[False, True], ids=["file", "pipe"])
def pipe(request):
    return request.param
