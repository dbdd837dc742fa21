embed_file(vision prices_json config/prices.json)
