// Serves Vendure's admin from a database in memory, and prints its address. The one argument is admin's password.
import { randomUUID } from 'node:crypto';

process.env.VENDURE_DISABLE_TELEMETRY = 'true';
process.env.APOLLO_TELEMETRY_DISABLED = 'true';
const { default: vendure } = await import('@vendure/core');
const { AdminUiPlugin } = await import('@vendure/admin-ui-plugin');

const [password] = process.argv.slice(2);
const PRODUCTS = 35;
const MATERIALS = ['Oak', 'Steel', 'Linen', 'Glass', 'Cork'];
const THINGS = ['Lamp', 'Chair', 'Desk', 'Shelf', 'Mug', 'Rug', 'Vase'];

const app = await vendure.bootstrap({
  apiOptions: { hostname: '127.0.0.1', port: 0, cors: false },
  authOptions: {
    tokenMethod: ['cookie', 'bearer'],
    superadminCredentials: { identifier: 'admin', password },
    cookieOptions: { secret: randomUUID() },
  },
  dbConnectionOptions: { type: 'sqljs', database: new Uint8Array(), synchronize: true },
  paymentOptions: { paymentMethodHandlers: [] },
  logger: new vendure.DefaultLogger({ level: vendure.LogLevel.Warn }),
  plugins: [
    vendure.DefaultSearchPlugin,
    // With no picture of its own, the sign-in page asks the vendor for one.
    AdminUiPlugin.init({
      route: 'admin',
      port: 0,
      adminUiConfig: { tokenMethod: 'cookie', loginImageUrl: 'favicon.ico' },
    }),
  ],
});

await app.get(vendure.JobQueueService).start();
await app.get(vendure.Populator).populateInitialData({
  defaultLanguage: 'en',
  defaultZone: 'Europe',
  countries: [{ name: 'Ireland', code: 'IE', zone: 'Europe' }],
  taxRates: [{ name: 'Standard', percentage: 20 }],
  shippingMethods: [],
  paymentMethods: [],
  collections: [],
});

const user = await app
  .get(vendure.TransactionalConnection)
  .rawConnection.getRepository(vendure.User)
  .findOneOrFail({
    where: { identifier: 'admin' },
    relations: { roles: { channels: true } },
  });
const context = await app.get(vendure.RequestContextService).create({ apiType: 'admin', user });
for (let number = 1; number <= PRODUCTS; number++) {
  const name = `${MATERIALS[number % MATERIALS.length]} ${THINGS[number % THINGS.length]}`;
  const product = await app.get(vendure.ProductService).create(context, {
    translations: [{ languageCode: 'en', name, slug: `product-${number}`, description: `<p>A fine ${name}.</p>` }],
  });
  await app.get(vendure.ProductVariantService).create(context, [
    {
      productId: product.id,
      sku: `SKU-${number}`,
      price: 1000 + number * 250,
      // Scatters the four low stocks over the list's pages.
      stockOnHand: (number * 7) % 40,
      translations: [{ languageCode: 'en', name }],
    },
  ]);
}
console.log(await app.getUrl());
