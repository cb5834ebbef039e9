"""Whether the process is ours. It loads no numerical library, so help stays quick."""

owned = False


def own_process() -> None:
    """Let ontosift set numba up for the whole process: a quicker start, and a word on compiling.

    For a program that does nothing but run ontosift; call it first. numba then has no BLAS.
    """
    global owned
    owned = True
