"""Jobs that change some fields of a page, whose state is a value for each field."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bed.model import Model
from bed.trial import Trial
from widgets.site import Pages, suite

Steps = Callable[[Model], None]


@dataclass(frozen=True)
class Form:
    page: str
    initial: Mapping[str, object]

    def job(self, **wanted: object) -> Callable[[Steps], Steps]:
        """Adds a function of the model's steps as a job. The fields that `wanted` leaves out must stay as they were."""

        def add(steps: Steps) -> Steps:
            @suite.job(steps.__name__)
            def play(trial: Trial, pages: Pages) -> None:
                with pages.open(trial, self.page) as model:
                    steps(model)
                for name, before in self.initial.items():
                    if name in wanted:
                        trial.expect({name: pages.state[name]}, {name: wanted[name]})
                    else:
                        trial.expect_intact({name: pages.state[name]}, {name: before})

            if unknown := wanted.keys() - self.initial.keys():
                raise KeyError(f"{self.page} has no fields {unknown}")
            return steps

        return add
