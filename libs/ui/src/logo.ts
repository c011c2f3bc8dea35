import { ChangeDetectionStrategy, Component } from '@angular/core';

@Component({
  selector: 'sb-logo',
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <img src="logo.svg" alt="" />
    <h1>SiteBridge</h1>
  `,
  styles: `
    :host {
      display: flex;
      align-items: center;
      gap: 0.55em;
      font-size: 1rem;
    }
    img {
      width: 1.5em;
      height: 1.5em;
    }
    h1 {
      font-size: inherit;
      letter-spacing: -0.01em;
    }
  `,
})
export class Logo {}
