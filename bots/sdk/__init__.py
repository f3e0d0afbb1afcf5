"""The kit for writing a bot in Python.

from bots.sdk import View, run

def choose(view: View) -> str:
    return view.legal[0]

run(choose)

Importing it loads neither the engine nor NumPy. For training, see `bots.sdk.selfplay`,
`bots.sdk.environment` and `bots.sdk.batch`.
"""

from bots.protocol import Answer
from bots.sdk.plans import Choice, Choose
from bots.sdk.running import run
from bots.sdk.view import View

__all__ = ["Answer", "Choice", "Choose", "View", "run"]
