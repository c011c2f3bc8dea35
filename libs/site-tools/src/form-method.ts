import type { FormLocator, ServedButton, ServedForm } from '@sitebridge/protocol';

/** Where they disagree, the gravest counts. */
const METHODS = ['delete', 'put', 'patch'] as const;

/** A POST stands for another method by a `_method` in a hidden field, in the address or on the button. */
export function methodOf(form: ServedForm, button?: ServedButton): FormLocator['method'] {
  const query = URL.parse(button?.action ?? form.action)?.searchParams ?? [];
  const told = [['_method', form.method], [button?.name, button?.value], ...query].flatMap(([name, value]) =>
    name?.toLowerCase() === '_method' ? value?.toLowerCase() : [],
  );
  return METHODS.find((method) => told.includes(method));
}

/** To follow `POST` and an address. */
export function methodNote({ method }: FormLocator): string {
  return method ? `, as ${method.toUpperCase()}` : '';
}
