import zlib
from typing import Any

from django.db import migrations, models


def compress(apps: Any, schema_editor: Any) -> None:
    uploads = apps.get_model("annotator", "Upload").objects
    for key in list(uploads.values_list("pk", flat=True)):
        content = uploads.get(pk=key).compressed
        uploads.filter(pk=key).update(size=len(content), compressed=zlib.compress(content))


class Migration(migrations.Migration):
    dependencies = [("annotator", "0006_columns_for_lists_and_acceptance")]

    operations = [
        migrations.AddField("import", "again", models.BooleanField(default=False)),
        migrations.AddField("upload", "size", models.PositiveBigIntegerField(default=0)),
        migrations.RenameField("upload", "content", "compressed"),
        migrations.RunPython(compress),
    ]
