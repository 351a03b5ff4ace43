from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

def address(array: NDArray[Any] | None, /) -> int | None: ...
def __getattr__(name: str) -> Callable[[dict[str, Any]], Any]: ...
