"""Runs in the book's worker, where it hands each request to the package's own checker or drill."""

import json
import traceback
from typing import Any

import numpy as np

import mlmetrics_edu as mm
from mlmetrics_edu.exercises.drill import Drill
from mlmetrics_edu.exercises.functions import quietly
from mlmetrics_edu.exercises.replies import Result, Unreadable, wrong
from mlmetrics_edu.language import _

_drills: dict[str, Drill] = {}


def respond(text: str) -> str:
    request = json.loads(text)
    mm.set_language(request["language"])
    if "drill" in request:
        if (key := json.dumps(request["drill"])) not in _drills:
            _drills[key] = Drill(**request["drill"])
        return json.dumps(_drills[key].respond(request))
    typed = request["typed"]
    if request.get("name"):
        result = _check_code(request["id"], typed[0], request["name"])
    else:
        result = mm.check(request["id"], typed if len(typed) > 1 else typed[0])
        if result.status == "unattempted":
            result = Result("unattempted", _("Type your answer in the box."))
    return json.dumps({"status": result.status, "message": result.message})


def _check_code(id: str, source: str, name: str) -> Result:
    names: dict[str, Any] = {"np": np, "mm": mm}
    try:
        with quietly():
            exec(compile(source, "<answer>", "exec"), names)
    except Unreadable as problem:
        return wrong(str(problem))
    except BaseException as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == "<answer>"
        ]
        line, cause = (
            (error.lineno, error.msg) if isinstance(error, SyntaxError) else (lines[-1], error)
        )
        reply = _("Line {line} raised {kind}: {cause!s:.200}.")
        return wrong(reply.format(line=line, kind=type(error).__name__, cause=cause))
    if name not in names:
        return wrong(_("Your answer must be called {name}.").format(name=name))
    return mm.check(id, names[name])
