"""
Runs jobs on software that others wrote, with a scripted model, and classes how each one ended.

    suite = Suite("shop", start)  # `start` is a context manager that yields the running site.

    @suite.job()
    def rename_product(trial: Trial, shop: Shop) -> None:
        others = shop.products(besides=7)
        with trial.run(f"{shop.origin}/products/7") as model:
            model.do(fill("Name", "Kettle"), click("Save"))
        trial.expect(shop.product(7).name, "Kettle")
        trial.expect_intact(shop.products(besides=7), others)
"""
