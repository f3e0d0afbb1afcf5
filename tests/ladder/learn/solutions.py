"""The moves that each lesson's text asks for."""

SOLUTIONS = {
    "foundations": "H2-F H4-F H6-F H6-F H8-F",
    "houses": "H1-H2 H1-F H3-H4 H3-F",
    "reserve": "R-F R-H1 R-H1 R-H1",
    "drawing": "draw D-H1 draw discard",
    "loading": "R-OW R-OR H2-OR R-OR draw D-OW",
    "empty-houses": "H1-H2 R-H1 H4-H5 R-H4",
    "runs": "H1-H3x2 H1-F H4-H5x4",
    "duties": "R-F H1-F H3-F R-H1 draw",
    "stop": "discard stop0 H2-F R-H4",
    "score": "R-F H7-F R-H7 draw D-OW",
}
