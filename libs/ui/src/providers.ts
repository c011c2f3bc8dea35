import { provideBrowserGlobalErrorListeners, type EnvironmentProviders, type Provider } from '@angular/core';
import { MAT_FORM_FIELD_DEFAULT_OPTIONS, type MatFormFieldDefaultOptions } from '@angular/material/form-field';

const FORM_FIELDS: MatFormFieldDefaultOptions = {
  appearance: 'outline',
  floatLabel: 'always',
  subscriptSizing: 'dynamic',
  hideRequiredMarker: true,
};

export function provideUi(): (Provider | EnvironmentProviders)[] {
  return [provideBrowserGlobalErrorListeners(), { provide: MAT_FORM_FIELD_DEFAULT_OPTIONS, useValue: FORM_FIELDS }];
}
