"""Batches formed across the threads that share a model."""

from collections import deque
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from threading import Condition
from typing import Generic, TypeVar

_Input = TypeVar("_Input", bound=Sized)
_Result = TypeVar("_Result")


@dataclass(eq=False)
class _Call(Generic[_Input, _Result]):
    """`waiting` are the places of the inputs that no batch has taken, the longest first."""

    inputs: Sequence[_Input]
    waiting: deque[int]
    results: dict[int, _Result] = field(default_factory=dict)
    error: BaseException | None = None

    def is_over(self) -> bool:
        return self.error is not None or len(self.results) == len(self.inputs)


class Batcher(Generic[_Input, _Result]):
    """Runs one batch at a time, in the thread of whichever caller finds the model free.

    So a lone caller never waits, and whatever arrives during one batch shares the next. Callers take turns to put an
    input in, so a question does not queue behind the thousands of passages of an import.
    """

    def __init__(self, run: Callable[[list[_Input]], Sequence[_Result]], most_tokens: int) -> None:
        """`run` gets the longest input first. Padded to that length, they hold at most `most_tokens`, or are one."""
        self._run, self._most_tokens = run, most_tokens
        self._turns: deque[_Call[_Input, _Result]] = deque()
        self._changed, self._is_busy = Condition(), False

    def __call__(self, inputs: Sequence[_Input]) -> list[_Result]:
        call = _Call[_Input, _Result](inputs, deque(sorted(range(len(inputs)), key=lambda at: -len(inputs[at]))))
        with self._changed:
            self._turns.append(call)
        while batch := self._batch_to_run(call):
            try:
                self._settle(batch)
            except BaseException as interrupt:  # Or the others would wait for their inputs for ever.
                for each, _ in batch:
                    each.error = interrupt
                raise
            finally:
                with self._changed:
                    self._is_busy = False
                    self._changed.notify_all()
        if call.error:
            raise call.error
        return [call.results[at] for at in range(len(inputs))]

    def _batch_to_run(self, own: _Call[_Input, _Result]) -> list[tuple[_Call[_Input, _Result], int]]:
        """Empty once this caller has its outcome."""
        with self._changed:
            self._changed.wait_for(lambda: own.is_over() or not self._is_busy)
            self._turns = deque(call for call in self._turns if call.waiting and not call.error)
            if own.is_over():
                return []
            batch: list[tuple[_Call[_Input, _Result], int]] = []
            width = 0
            while self._turns:
                call = self._turns[0]
                width = max(width, len(call.inputs[call.waiting[0]]))
                if batch and width * (len(batch) + 1) > self._most_tokens:
                    break
                batch.append((self._turns.popleft(), call.waiting.popleft()))
                if call.waiting:
                    self._turns.append(call)
            self._is_busy = True
        return sorted(batch, key=lambda place: -len(place[0].inputs[place[1]]))

    def _settle(self, batch: list[tuple[_Call[_Input, _Result], int]]) -> None:
        """A batch that fails is tried in halves: they may fit in memory, and a bad input fails only its own caller."""
        if not (batch := [(call, at) for call, at in batch if not call.error]):
            return
        try:
            for (call, at), result in zip(batch, self._run([call.inputs[at] for call, at in batch]), strict=True):
                call.results[at] = result
            return
        except Exception as error:
            if len(batch) == 1:
                batch[0][0].error = error
                return
        # Outside the handler, whose traceback would keep the failed batch's tensors alive.
        self._settle(batch[: len(batch) // 2])
        self._settle(batch[len(batch) // 2 :])
