from itertools import product

from .models import Line, Order, Parcel, Product, Supplier, Tag


def seed() -> None:
    for town, trade in product(
        ("Bergen", "Cork", "Lima", "Oslo", "Porto", "Riga"), ("Glass", "Metals", "Mills", "Works")
    ):
        Supplier.objects.create(name=f"{town} {trade}")
    tags = [Tag.objects.create(name=name) for name in ("Fragile", "Gift", "Handmade", "Kitchen", "Outdoor", "Sale")]
    kinds = product(("Brass", "Copper", "Glass", "Oak", "Steel"), ("bowl", "jug", "kettle", "lamp", "mug", "tray"))
    for number, (material, thing) in enumerate(kinds, 1):
        made = Product.objects.create(
            name=f"{material} {thing}",
            price=10 + number,
            stock=number,
            status="Listed" if number % 3 else "Draft",
            supplier_id=1,
            description=f"A sturdy {thing}.\r\nWash by hand.",
        )
        made.tags.add(tags[3])
    towns = ("Bergen", "Cork", "Lima", "Oslo", "Porto", "Riga", "Turku")
    Parcel.objects.bulk_create(
        Parcel(
            name=f"P-{n:04}", town="Visby" if n % 50 == 7 else towns[n * n % 7], postage=f"{n * 37 % 9973 / 100:.2f}"
        )
        for n in range(2000)
    )
    for name in ("Harbour Cafe", "Hill School"):
        order = Order.objects.create(name=name)
        for item, quantity in (("Cups", 12), ("Plates", 8), ("Spoons", 20)):
            Line.objects.create(order=order, item=item, quantity=quantity)
