from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ("name",)

    def __str__(self) -> str:
        return str(self.name)


class Supplier(Named):
    pass


class Tag(Named):
    pass


class Product(Named):
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.IntegerField(default=0)
    status = models.CharField(max_length=10, default="Draft", choices=[(s, s) for s in ("Draft", "Listed", "Retired")])
    featured = models.BooleanField(default=False)
    supplier = models.ForeignKey(Supplier, models.PROTECT, null=True, blank=True)
    released = models.DateField(null=True, blank=True)
    description = models.TextField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True)


class Order(Named):
    pass


class Parcel(Named):
    town = models.CharField(max_length=20)
    postage = models.DecimalField(max_digits=6, decimal_places=2)
    held = models.BooleanField(default=False)


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    item = models.CharField(max_length=80)
    quantity = models.IntegerField()
