from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from essays.files.limits import MAX_FILE_BYTES, MEGABYTE
from essays.files.reading import SUFFIXES, too_large
from essays.files.text import tidy
from essays.models import SUBJECTS, Assignment, Essay, Rubric, SchoolClass, Task
from essays.rubrics.scoring import Score
from webapp.desk.presentation import FINDING_TYPES
from webapp.desk.reviewing import MAX_REMARK_CHARACTERS
from webapp.suggestions.models import MAX_SUGGESTION_CHARACTERS


class ProseField(forms.CharField):
    """A browser sends line breaks as CR LF."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class TaskForm(forms.ModelForm):
    subject = forms.ChoiceField(label=_("Subject"), choices={"": _("Tell from the text"), **SUBJECTS}, required=False)
    rubric = forms.ModelChoiceField(
        Rubric.objects.all(),
        label=_("Rubric"),
        required=False,
        to_field_name="slug",
        empty_label=_("By the subject"),
    )

    class Meta:
        fields = ["title", *Task.FIELDS]
        field_classes = {"task_text": ProseField}
        widgets = {"task_text": forms.Textarea({"rows": 5, "lang": "ru"})}
        help_texts = {"task_text": _("The text that the essay is about. Names and quotes are checked against it.")}

    @classmethod
    def editing(cls, row: Essay | Assignment, data: Any) -> "TaskForm":
        """Without the row as its instance, which validating would change before the change is compared with it."""
        return cls(data, initial={"title": row.title, **row.task})


class AssignmentForm(TaskForm):
    class Meta(TaskForm.Meta):
        model = Assignment


class EssayDetailsForm(TaskForm):
    class Meta(TaskForm.Meta):
        model = Essay


class TextForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    text = ProseField(label=_("Or paste the text"), required=False, widget=forms.Textarea({"rows": 6, "lang": "ru"}))
    megabytes = MAX_FILE_BYTES // MEGABYTE

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].widget = forms.FileInput(
            {"accept": ",".join(SUFFIXES), "data-limit": MAX_FILE_BYTES, "data-too-large": str(too_large())}
        )


class EssayForm(EssayDetailsForm, TextForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["title"].required = False


class ClassForm(forms.ModelForm):
    class Meta:
        model = SchoolClass
        fields = ["name"]


class WordingForm(forms.Form):
    message = ProseField(label=_("What is wrong"), max_length=MAX_REMARK_CHARACTERS)
    correction = ProseField(label=_("Correction"), max_length=MAX_REMARK_CHARACTERS, required=False)


class DecisionForm(forms.Form):
    status = forms.ChoiceField(choices=[(status, status) for status in ("open", "accepted", "dismissed")])


class NewRemarkForm(WordingForm):
    words = forms.CharField(label=_("The essay's words"), max_length=MAX_REMARK_CHARACTERS)
    start = forms.IntegerField(required=False, widget=forms.HiddenInput)
    end = forms.IntegerField(required=False, widget=forms.HiddenInput)
    type = forms.ChoiceField(label=_("Kind of error"), choices=FINDING_TYPES)


class SuggestionForm(forms.Form):
    excerpt = ProseField(label=_("The essay's words"), max_length=MAX_SUGGESTION_CHARACTERS)
    comment = ProseField(label=_("How it really was"), max_length=MAX_SUGGESTION_CHARACTERS, required=False)
    remark = forms.SlugField(required=False)


class CommentForm(forms.ModelForm):
    class Meta:
        model = Essay
        fields = ["comment"]
        field_classes = {"comment": ProseField}


class PointsForm(forms.Form):
    """It takes any of the criteria; the others keep their points."""

    def __init__(self, score: Score, data: Any) -> None:
        super().__init__(data)
        self.proved = {each.scale.name: each.proved for each in score.criteria if each.scale.name in data}
        for name in self.proved:
            self.fields[name] = forms.IntegerField(required=False)

    def points(self) -> dict[str, int | None]:
        """What Svod proved is not the teacher's own entry, so it still follows a later check."""
        return {name: None if value == self.proved[name] else value for name, value in self.cleaned_data.items()}
