"""What search reads in place of the parses. It can be thrown away, and is then made again."""

from django.db import models

from annotator.models.corpora import Layer


class PackedColumn(models.Model):
    """One column of one block of a layer's trees, as `annotator.search.index` lays them out."""

    layer = models.ForeignKey(Layer, models.CASCADE, related_name="packed_columns", db_index=False)
    name = models.CharField(max_length=20)
    block = models.PositiveIntegerField()
    width = models.PositiveSmallIntegerField()
    numbers = models.BinaryField()
    labels = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["layer", "name", "block"], name="one_column_a_block")]

    def __str__(self) -> str:
        return f"{self.name} of block {self.block} in layer {self.layer_id}"
