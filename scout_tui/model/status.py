"""What just happened, why something cannot, and how far long work has got."""

from scout_tui.model.observed import Observed


class Status(Observed):
    def __init__(self) -> None:
        super().__init__()
        self.message, self.error = "", False
        self.progress: dict[str, float] = {}

    def say(self, message: str, error: bool = False) -> None:
        self.message, self.error = message, error

    def clear(self) -> None:
        self.say("")

    def show_progress(self, label: str, fraction: float) -> None:
        self.progress = {**self.progress, label: fraction}

    def end_progress(self, label: str) -> None:
        self.progress = {other: fraction for other, fraction in self.progress.items() if other != label}
