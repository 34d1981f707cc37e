"""A real Dask cluster on loopback."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from support import command


@contextmanager
def cluster(folder, *environments):
    """A scheduler, and a worker with each environment. Gives the address, and the workers."""
    import distributed

    def started(*words, env):
        clean = {k: v for k, v in os.environ.items() if k not in ("RED", "JOURNAL")}
        words = command("dask"), *words, "--host", "127.0.0.1", "--no-dashboard"
        words += "--dashboard-address", "127.0.0.1:0", "--scheduler-file", folder / "scheduler"
        process = subprocess.Popen(words, env=clean | env, cwd=folder, stderr=subprocess.DEVNULL)
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    folder.mkdir()
    with ExitStack() as stack:
        started("scheduler", "--port", "0", env={})
        workers = [started("worker", "--no-nanny", "--nthreads", "2", env=e) for e in environments]
        file = str(folder / "scheduler")
        with distributed.Client(scheduler_file=file, set_as_default=False) as client:
            client.wait_for_workers(len(workers), timeout=120)
            address = client.scheduler.address
        yield address, workers
