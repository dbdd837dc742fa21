// The demo shop. Each route renders a view from the state, which lives in sessionStorage. Money is in cents.

/**
 * @typedef {{ id: string, name: string, price: number, art: string, color: string, summary: string,
 *   facts: Record<string, string> }} Product
 * @typedef {Record<string, number>} Cart Quantities by product id.
 * @typedef {{ number: string, cart: Cart, delivery: string, address: string }} Order
 * @typedef {{ cart: Cart, email?: string, order?: Order }} State
 * @typedef {Record<string, string>} Fields
 */

/** @type {Product[]} */
// prettier-ignore
const products = [
  { id: "ridge", name: "Ridge Tent", price: 18900, art: "tent", color: "#e0703a",
    summary: "A classic shelter for two that goes up in five minutes.", facts: { Sleeps: "2", Weight: "2.1 kg" } },
  { id: "daybreak", name: "Daybreak Backpack", price: 7400, art: "pack", color: "#2f7d68",
    summary: "Room for lunch, layers and a long way home.", facts: { Volume: "24 L", Weight: "680 g" } },
  { id: "beacon", name: "Beacon Lantern", price: 5900, art: "lantern", color: "#3d5a4c",
    summary: "Waterproof, and bright enough for a whole camp. Runs for 90 hours.",
    facts: { Brightness: "900 lumens", Waterproof: "Yes", "Run time": "90 hours" } },
  { id: "creek", name: "Creek Bottle", price: 2400, art: "bottle", color: "#3583a8",
    summary: "Double-walled steel keeps water cold all day.", facts: { Volume: "750 ml", Weight: "340 g" } },
  { id: "spark", name: "Spark Stove", price: 4200, art: "stove", color: "#c2483a",
    summary: "Boils a pot in three minutes, even in a breeze.", facts: { Output: "2,600 W", Weight: "85 g" } },
  { id: "ember", name: "Ember Lantern", price: 2900, art: "storm-lantern", color: "#c2483a",
    summary: "A warm glow for dry evenings; not waterproof. Runs for 60 hours.",
    facts: { Brightness: "200 lumens", Waterproof: "No", "Run time": "60 hours" } },
  { id: "meadow", name: "Meadow Dome Tent", price: 25900, art: "dome", color: "#6f9a3e",
    summary: "Stands by itself, with headroom for four.", facts: { Sleeps: "4", Weight: "4.3 kg" } },
  { id: "campfire", name: "Campfire Mug", price: 1400, art: "mug", color: "#d99a26",
    summary: "Enamel on steel. Better with every dent.", facts: { Volume: "350 ml", Weight: "140 g" } },
  { id: "harbor", name: "Harbor Lantern", price: 3850, art: "lantern", color: "#2f6fa8",
    summary: "Waterproof, and floats if you drop it in the lake. Runs for 48 hours.",
    facts: { Brightness: "450 lumens", Waterproof: "Yes", "Run time": "48 hours" } },
  { id: "summit", name: "Summit Backpack", price: 14900, art: "pack", color: "#a8493d",
    summary: "Carries a week of supplies on a padded hip belt.", facts: { Volume: "58 L", Weight: "1.5 kg" } },
  { id: "bearing", name: "Bearing Compass", price: 2200, art: "compass", color: "#b58434",
    summary: "A brass case and a needle that settles fast.", facts: { Diameter: "52 mm", Weight: "70 g" } },
  { id: "firefly", name: "Firefly Lantern", price: 1900, art: "globe-lantern", color: "#7a5ba6",
    summary: "Waterproof, and small enough for a pocket. Runs for 12 hours.",
    facts: { Brightness: "120 lumens", Waterproof: "Yes", "Run time": "12 hours" } },
];

/** @type {Record<string, { name: string, time: string, price: number }>} */
const deliveries = {
  standard: { name: "Standard", time: "4 to 6 days", price: 490 },
  express: { name: "Express", time: "Next day", price: 1190 },
};

const account = { email: "demo@example.com", password: "trail-mix-42" };
const maxQuantity = 9;

/** @type {State} */
const state = JSON.parse(sessionStorage.getItem("shop") ?? '{"cart":{}}');

/** @param {number} cents */
const dollars = (cents) => `$${(cents / 100).toFixed(2)}`;

/** @param {Cart} cart */
const productsIn = (cart) => products.filter(({ id }) => cart[id]);

/** @param {Cart} cart */
const subtotal = (cart) => productsIn(cart).reduce((sum, { id, price }) => sum + price * cart[id], 0);

/**
 * A hash of what was ordered, so that only the right order gives the right number.
 * @param {Cart} cart
 * @param {string} delivery
 */
function orderNumber(cart, delivery) {
  const contents = [...productsIn(cart).map(({ id }) => `${cart[id]} ${id}`), delivery].join();
  const hash = [...contents].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 899_981, 0);
  return `MR-${100_000 + hash}`;
}

// Views

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** @param {Product} product */
const picture = ({ art, color }) =>
  `<svg class="picture" style="color: ${color}" aria-hidden="true"><use href="#${art}"/></svg>`;

/** @param {Fields} rows */
const facts = (rows) =>
  `<dl class="facts">${Object.entries(rows)
    .map(([name, value]) => `<div><dt>${name}</dt><dd>${escaped(value)}</dd></div>`)
    .join("")}</dl>`;

/** @type {(name: string, label: string, attributes?: string) => string} */
const field = (name, label, attributes = "") => `<div><label for="${name}">${label}</label>
  <input id="${name}" name="${name}" required aria-describedby="${name}-error" ${attributes}>
  <p id="${name}-error" class="error" role="alert"></p></div>`;

/** @type {(cart: Cart, control?: (product: Product) => string) => string} */
const lines = (cart, control = () => "") =>
  productsIn(cart)
    .map(
      (product) => `<div class="line">${picture(product)}
        <div><b>${product.name}</b><p class="muted">${cart[product.id]} × ${dollars(product.price)}</p></div>
        ${control(product)}<b>${dollars(product.price * cart[product.id])}</b></div>`,
    )
    .join("");

/** @type {(cart: Cart, delivery: string) => string} */
function totals(cart, delivery) {
  const { name, price } = deliveries[delivery];
  return `${facts({ Subtotal: dollars(subtotal(cart)), [`${name} delivery`]: dollars(price) })}
    <p class="total"><span>Total</span> <span>${dollars(subtotal(cart) + price)}</span></p>`;
}

/** @type {(title: string, text: string) => string} */
const deadEnd = (title, text) => `<section class="panel narrow centered stack"><h1>${title}</h1>
  <p class="muted">${text}</p><a class="button" href="#/">Browse all products</a></section>`;

/** @param {Product} product */
const card = (product) => `<li class="card">${picture(product)}
  <h2><a href="#/product/${product.id}">${product.name}</a></h2>
  <p class="muted">${product.summary}</p><p class="price">${dollars(product.price)}</p></li>`;

const homeView = () => `<section class="hero"><svg aria-hidden="true"><use href="#mountains"/></svg>
  <h1>Sleep under more stars</h1><p>Tents, packs and lanterns for the long way round.</p></section>
  <ul class="products">${products.map(card).join("")}</ul>`;

/** @param {string} query */
function searchView(query) {
  const words = query.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const found = products.filter(({ name, summary }) =>
    words.every((word) => `${name} ${summary}`.toLowerCase().includes(word.replace(/s$/, ""))),
  );
  if (found.length === 0) return deadEnd("No results", `Nothing matches “${escaped(query)}”. Try fewer words.`);
  return `<div class="title"><h1>Results for “${escaped(query)}”</h1>
    <p class="muted">${found.length} of ${products.length} products</p></div>
    <ul class="products">${found.map(card).join("")}</ul>`;
}

/** @param {Product} product */
const productView = (product) => `<a href="#/">All products</a>
  <article class="product">${picture(product)}<div class="stack">
    <h1>${product.name}</h1><p class="price">${dollars(product.price)}</p><p class="muted">${product.summary}</p>
    ${facts(product.facts)}
    <form data-submit="add" novalidate><input type="hidden" name="product" value="${product.id}">
      ${field("quantity", "Quantity", `type="number" value="1" min="1" max="${maxQuantity}"`)}
      <button class="buy">Add to cart</button></form></div></article>`;

/** @param {Product} product */
const removeButton = ({ id, name }) => `<form data-submit="remove"><input type="hidden" name="product" value="${id}">
  <button class="plain" aria-label="Remove ${name}">Remove</button></form>`;

const cartView = () => `<h1 class="title">Your cart</h1><div class="columns">
  <section class="panel stack" aria-label="Items">${lines(state.cart, removeButton)}</section>
  <section class="panel stack" aria-label="Summary">
    <p class="total"><span>Subtotal</span> <span>${dollars(subtotal(state.cart))}</span></p>
    <p class="muted">You choose the delivery at checkout.</p>
    <a class="button buy" href="#/checkout">Check out</a><a class="centered" href="#/">Continue shopping</a>
  </section></div>`;

/** @param {string} reason */
const signInView = (reason) => `<form class="panel narrow stack" data-submit="signIn" novalidate>
  <div><h1>Sign in</h1><p class="muted">${reason}</p></div>
  ${field("email", "Email", 'type="email" autocomplete="username"')}
  ${field("password", "Password", 'type="password" autocomplete="current-password"')}
  <button>Sign in</button></form>`;

/** @param {string} id */
function deliveryChoice(id) {
  const { name, time, price } = deliveries[id];
  return `<label class="choice"><input type="radio" name="delivery" value="${id}" ${id === "standard" ? "checked" : ""}>
    <span><b>${name}</b><br>${time}</span> <b>${dollars(price)}</b></label>`;
}

const checkoutView = () => `<h1 class="title">Checkout</h1><form class="columns" data-submit="order" novalidate>
  <div class="panel stack"><h2>Address</h2>${field("street", "Street address")}
    <div class="pair">${field("city", "City")}${field("zip", "ZIP code", 'inputmode="numeric"')}</div>
    <fieldset><legend>Delivery</legend>
      <div class="pair">${Object.keys(deliveries).map(deliveryChoice).join("")}</div></fieldset>
    <p class="muted">Paid with your account’s demo credit. No card is needed.</p></div>
  <section class="panel stack"><h2>Your order</h2>${lines(state.cart)}
    <div id="totals" aria-live="polite">${totals(state.cart, "standard")}</div>
    <button class="buy">Place order</button></section></form>`;

/** @param {Order} order */
const orderView = ({ number, cart, delivery, address }) => `<section class="panel narrow centered confirmation stack">
  <svg aria-hidden="true"><use href="#check"/></svg>
  <div><h1>Thank you for your order</h1><p class="muted">On its way to ${escaped(address)}</p></div>
  <p class="notice total"><span>Order number</span> <span>${number}</span></p>
  ${lines(cart)}<div>${totals(cart, delivery)}</div><a href="#/">Continue shopping</a></section>`;

function currentView() {
  const [path, parameters] = location.hash.slice(2).split("?");
  const product = products.find(({ id }) => path === `product/${id}`);
  if (product) return productView(product);
  if (path === "") return homeView();
  if (path === "search") return searchView(new URLSearchParams(parameters).get("q") ?? "");
  if (path === "sign-in") return state.email ? homeView() : signInView("Welcome back.");
  if (path === "order" && state.order) return orderView(state.order);
  if (path !== "cart" && path !== "checkout") return deadEnd("Page not found", "This trail leads nowhere.");
  if (productsIn(state.cart).length === 0) return deadEnd("Your cart is empty", "Find something for the next trip.");
  if (path === "cart") return cartView();
  return state.email ? checkoutView() : signInView("Sign in to check out. Your cart is saved.");
}

function accountLinks() {
  const count = Object.values(state.cart).reduce((sum, quantity) => sum + quantity, 0);
  const visitor = state.email
    ? `<span class="muted">${state.email}</span>
      <form data-submit="signOut"><button class="plain">Sign out</button></form>`
    : '<a href="#/sign-in">Sign in</a>';
  return `${visitor}<a class="button" href="#/cart">Cart (${count})</a>`;
}

// Behaviour

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

function render() {
  if (!location.hash.startsWith("#/search")) /** @type {HTMLFormElement} */ (element("[role=search]")).reset();
  element("#account").innerHTML = accountLinks();
  element("main").innerHTML = currentView();
  document.title = `${element("h1").textContent} · Mossrock Supply`;
  element("main").focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Saves the state and shows a route. */
function show(route = location.hash) {
  sessionStorage.setItem("shop", JSON.stringify(state));
  if (route === location.hash) render();
  else location.hash = route;
}

/** @type {(name: string, message: string | false) => void} */
function setProblem(name, message) {
  element(`#${name}`).ariaInvalid = String(Boolean(message));
  element(`#${name}-error`).textContent = message || "";
}

/**
 * Puts each message under its field, and tells whether all are absent.
 * @param {Record<string, string | false>} problems By field name.
 */
function accept(problems) {
  for (const [name, message] of Object.entries(problems)) setProblem(name, message);
  const first = Object.keys(problems).find((name) => problems[name]);
  if (first) element(`#${first}`).focus();
  return !first;
}

/** @type {Record<string, (fields: Fields) => void>} By the form's data-submit. */
const submitHandlers = {
  search({ query }) {
    show(query ? `#/search?q=${encodeURIComponent(query)}` : "#/");
  },
  add({ product, quantity }) {
    const wanted = (state.cart[product] ?? 0) + Number(quantity);
    const problem = /^0*[1-9]\d*$/.test(quantity)
      ? wanted > maxQuantity && `The limit is ${maxQuantity} per order.`
      : "Enter a whole number from 1.";
    if (!accept({ quantity: problem })) return;
    state.cart[product] = wanted;
    show("#/cart");
  },
  remove({ product }) {
    delete state.cart[product];
    show();
  },
  signIn({ email, password }) {
    const complete = accept({
      email: !/^\S+@\S+\.\S+$/.test(email) && "Enter an address like name@example.com.",
      password: !password && "Enter your password.",
    });
    const known = email.toLowerCase() === account.email && password === account.password;
    if (!complete || !accept({ password: !known && "The email or the password is wrong." })) return;
    state.email = account.email;
    show();
  },
  signOut() {
    delete state.email;
    delete state.order;
    show("#/");
  },
  order({ street, city, zip, delivery }) {
    const complete = accept({
      street: !street && "Enter a street address.",
      city: !city && "Enter a city.",
      zip: !/^\d{5}$/.test(zip) && "Enter a ZIP code of five digits.",
    });
    if (!complete) return;
    const { cart } = state;
    state.order = { number: orderNumber(cart, delivery), cart, delivery, address: `${street}, ${city} ${zip}` };
    state.cart = {};
    show("#/order");
  },
};

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  submitHandlers[String(form.dataset.submit)](Object.fromEntries(fields));
});

addEventListener("input", (event) => {
  const { name, value, ariaInvalid } = /** @type {HTMLInputElement} */ (event.target);
  if (ariaInvalid === "true") setProblem(name, false);
  if (name === "delivery") element("#totals").innerHTML = totals(state.cart, value);
});

addEventListener("hashchange", render);
render();
