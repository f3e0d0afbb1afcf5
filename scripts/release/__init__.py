"""Recording a release, so that tests can hold later commits to it. See docs/compatibility.md."""
