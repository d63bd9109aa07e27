"""Each figure as a PNG file."""

from ecreport.render.job import Finish, Job


def start(job: Job) -> Finish:
    return lambda painted: {f"figures/{key}.png": file for key, file in painted.pngs.items()}
