import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import type { Overview } from '@sitebridge/protocol';
import { CopyField } from '../controls/copy-field';
import { PairingOffer } from './pairing-offer';
import { SetupStep } from './setup-step';

@Component({
  selector: 'sb-chrome-setup',
  imports: [CopyField, PairingOffer, SetupStep],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <section class="card halves" aria-label="Set up Chrome">
      <sb-setup-step [number]="1" heading="Load the extension">
        <p class="muted">
          Open <code>chrome://extensions</code> in a new tab, switch on <b>Developer mode</b>, press
          <b>Load unpacked</b> and choose this folder.
        </p>
        <sb-copy-field label="Folder" [text]="gateway().extensionPath" />
      </sb-setup-step>
      <sb-setup-step [number]="2" heading="Pair it">
        <p class="muted">
          Choose <b>SiteBridge</b> under the puzzle piece in Chrome's toolbar. Its side panel opens and asks for these
          two.
        </p>
        <sb-copy-field label="Address" [text]="gateway().url" />
        <sb-pairing-offer />
      </sb-setup-step>
    </section>
  `,
})
export class ChromeSetup {
  readonly gateway = input.required<Overview['gateway']>();
}
