"""Installs, seeds, starts and reads the Django project in `shop`."""

import shutil
from contextlib import AbstractContextManager
from pathlib import Path

from apps.application import PASSWORD, USER, Application, Facts, facts_in
from apps.programs import Command, listening, output_of
from support.packages import Package, python_with
from support.server import HOST

PACKAGE = Package("django", "5.2.20")


def _manage(*arguments: str) -> Command:
    return [python_with(PACKAGE), "-m", "django", *arguments, "--settings=shop.settings"]


def _seed(data: Path) -> None:
    shutil.copytree(Path(__file__).with_name("shop"), data / "shop")
    output_of(_manage("migrate", "--run-syncdb"), data)
    output_of(_manage("shell", "--command", "from shop.seed import seed; seed()"), data)
    user = _manage("createsuperuser", "--no-input", f"--username={USER}", f"--email={USER}@example.com")
    output_of(user, data, {"DJANGO_SUPERUSER_PASSWORD": PASSWORD})


def _serve(data: Path, port: int) -> AbstractContextManager[None]:
    return listening(_manage("runserver", "--noreload", f"{HOST}:{port}"), data, port)


def _read(data: Path) -> Facts:
    return facts_in(
        data / "shop.db",
        product="""SELECT p.name, price, stock, status, featured, s.name AS supplier, released, description
                   FROM shop_product p LEFT JOIN shop_supplier s ON s.id = supplier_id ORDER BY p.id""",
        tag="""SELECT p.name || '/' || t.name FROM shop_product_tags
               JOIN shop_product p ON p.id = product_id JOIN shop_tag t ON t.id = tag_id""",
        supplier="SELECT name FROM shop_supplier",
        parcel="SELECT name, town, postage, held FROM shop_parcel",
        order="SELECT name FROM shop_order",
        line="SELECT name || '/' || item, quantity FROM shop_line JOIN shop_order o ON o.id = order_id",
    )


DJANGO = Application(_seed, _serve, _read)
