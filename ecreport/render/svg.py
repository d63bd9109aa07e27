"""Each figure as an SVG file."""

from ecreport.render.job import Finish, Job


def start(job: Job) -> Finish:
    return lambda drawn: {f"figures/{key}.svg": file for key, file in drawn.svg_files.items()}
