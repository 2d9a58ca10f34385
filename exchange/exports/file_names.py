"""What downloaded files are called."""

from django.utils.text import slugify

CAMPAIGN_SUFFIX = "campaign.jsonl.gz"


def file_name(name: str, suffix: str) -> str:
    return f"{slugify(name, allow_unicode=True) or 'psiweb'}.{suffix}"
