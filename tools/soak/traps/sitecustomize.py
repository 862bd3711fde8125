"""On the soak's PYTHONPATH: makes the model's process crash, hang or toil on mail whose subject says so.

It also spares each new process the language model's calibration, which is most of a restart's cost.
"""

import contextlib
import hashlib
import json
import os
import sys
import time
from pathlib import Path


def _set_traps():
    from inboxtui.engine.worker.jobs import Extract

    run = Extract.run

    def trapped(job, models, report):
        subject = job.message.headers.subject
        if subject.startswith("Poison"):
            os.abort()
        sprung = Path(os.environ["INBOXTUI_HOME"]).parent / subject
        if subject.startswith("Stall") and not sprung.exists():
            sprung.touch()
            time.sleep(3600)
        if subject.startswith("Slow") and not sprung.exists():
            sprung.touch()
            while sprung.exists():
                pass
        return run(job, models, report)

    Extract.run = trapped


def _keep_calibration():
    from inboxtui.rules.asker import Asker

    measure = Asker.measure

    def kept(asker, question):
        file = Path(os.environ["INBOXTUI_HOME"]).parent / hashlib.sha256(question.encode()).hexdigest()
        with contextlib.suppress(OSError, ValueError):
            return tuple(json.loads(file.read_text()))
        measured = measure(asker, question)
        with contextlib.suppress(OSError):
            file.write_text(json.dumps(measured))
        return measured

    Asker.measure = kept


if "inboxtui.engine.worker.model_process" in sys.orig_argv:
    _set_traps()
    _keep_calibration()
