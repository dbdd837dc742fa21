from django.db import models
from wagtail.blocks import CharBlock, TextBlock
from wagtail.fields import RichTextField, StreamField
from wagtail.models import Page


class Article(Page):
    body = RichTextField(blank=True)
    date = models.DateField(null=True, blank=True)
    extras = StreamField([("heading", CharBlock()), ("quote", TextBlock())], blank=True)

    content_panels = (*Page.content_panels, "body", "date", "extras")
    template = "base.html"
