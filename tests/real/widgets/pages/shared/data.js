// Sample content.
export const cities = [
  ...["Accra", "Amman", "Athens", "Bangkok", "Berlin", "Bogota", "Cairo", "Dakar", "Dublin", "Hanoi", "Havana"],
  ...["Helsinki", "Jakarta", "Kigali", "Lima", "Lisbon", "Madrid", "Manila", "Nairobi", "Oslo", "Ottawa", "Prague"],
  ...["Quito", "Riga", "Seoul", "Sofia", "Tokyo", "Tunis", "Vienna", "Warsaw"],
];

export const cityOptions = cities.map((city) => ({ value: city, label: city }));

export const chores = ["Plan", "Design", "Build", "Review", "Test", "Ship"];

/** @param {number} count */
export function orders(count) {
  return Array.from({ length: count }, (_, row) => ({
    code: `Order-${100 + row}`,
    city: cities[(row * 7) % cities.length],
    boxes: 11 + ((row * 13) % 80),
    price: 10 + ((row * 31) % 90),
  }));
}

/**
 * The cells that differ from those of `orders`, each under a name such as "Order-102 city".
 * @param {Record<string, unknown>[]} rows
 */
export function changesIn(rows) {
  const changes = {};
  for (const [row, order] of orders(rows.length).entries()) {
    for (const [column, value] of Object.entries(order)) {
      if (String(rows[row][column]) !== String(value)) changes[`${order.code} ${column}`] = String(rows[row][column]);
    }
  }
  return changes;
}
