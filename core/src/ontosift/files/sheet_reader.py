"""A program that turns a workbook on stdin into pickled sheets on stdout, within a budget.

The library makes room for every cell up to a sheet's farthest, whatever the format, and ends
the process if it cannot. So it has a process of its own, which imports nothing else.
"""

import io
import pickle
import sys
from contextlib import suppress

UNREADABLE = 3  # the exit code; any other failure is of the budget


def main(most_bytes: int, most_seconds: int, most_cells: int) -> int:
    from python_calamine import CalamineWorkbook

    data = io.BytesIO(sys.stdin.buffer.read())
    with suppress(ImportError):  # Windows
        from resource import RLIMIT_CORE, RLIMIT_CPU, RLIMIT_DATA, setrlimit

        for limit, most in (RLIMIT_CORE, 0), (RLIMIT_DATA, most_bytes), (RLIMIT_CPU, most_seconds):
            with suppress(ValueError):  # it is lower already
                setrlimit(limit, (most, most))
    try:
        workbook, sheets = CalamineWorkbook.from_filelike(data), []
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            row, column = sheet.end or (0, 0)
            if (most_cells := most_cells - (row + 1) * (column + 1)) < 0:
                return 1
            sheets.append((name, sheet.to_python(skip_empty_area=False)))
    except MemoryError:
        raise
    except BaseException:  # a panic of the library is no Exception
        return UNREADABLE
    pickle.dump(sheets, sys.stdout.buffer)
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
