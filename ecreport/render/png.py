"""Each figure as a PNG file."""

from ecreport.render.job import Finish, Job


def start(job: Job) -> Finish:
    return lambda drawn: {f"figures/{key}.png": file for key, file in drawn.pngs.items()}
