"""house:random plays any legal move."""

from bots.sdk import View, run


def choose(view: View) -> str:
    return view.rng().choice(view.legal)


if __name__ == "__main__":
    run(choose)
