from django.contrib import admin

from .models import Line, Order, Parcel, Product, Supplier


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


admin.site.register(Supplier, search_fields=["name"])
admin.site.register(Parcel, list_display=["name", "town", "postage", "held"], list_filter=["town"])
admin.site.register(Order, inlines=[LineInline])
admin.site.register(
    Product,
    list_display=["name", "price", "stock", "status"],
    list_editable=["stock"],
    list_filter=["status"],
    list_per_page=20,
    search_fields=["name"],
    autocomplete_fields=["supplier"],
    filter_horizontal=["tags"],
    save_on_top=True,
)
