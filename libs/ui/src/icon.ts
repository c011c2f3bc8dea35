import { ChangeDetectionStrategy, Component, input } from '@angular/core';

const RING = 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18';

/** Strokes on a grid of 24. */
const PATHS = {
  alert: 'M12 4 2.8 20h18.4ZM12 10v4.5M12 17.4v.1',
  arrow: 'M4 12h16M14 6l6 6-6 6',
  browser: 'M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M3 9h18',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  clock: `${RING}M12 7.5V12l3 2`,
  copy: 'M10 8h9a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V9a1 1 0 0 1 1-1M5 16H4V4a1 1 0 0 1 1-1h10v1',
  download: 'M12 4v11M7 10.5l5 5 5-5M5 20h14',
  edit: 'm4 20 1-4.5L16.5 4 20 7.5 8.5 19ZM14 6.5l3.5 3.5',
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18`,
  info: `${RING}M12 11v5.5M12 7.7v.1`,
  lock: 'M6 11h12a1 1 0 0 1 1 1v7a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1v-7a1 1 0 0 1 1-1M8 11V8a4 4 0 0 1 8 0v3',
  pause: 'M8.5 5v14M15.5 5v14',
  person: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20c1-6 14-6 15 0',
  plug: 'M9 3v4M15 3v4M6 7h12v4a6 6 0 0 1-12 0ZM12 17v4',
  plus: 'M12 5v14M5 12h14',
} as const;

export type IconName = keyof typeof PATHS;

@Component({
  selector: 'sb-icon',
  changeDetection: ChangeDetectionStrategy.OnPush,
  host: { 'aria-hidden': 'true' },
  template: `<svg viewBox="0 0 24 24"><path [attr.d]="paths[name()]" /></svg>`,
  styles: `
    :host {
      display: inline-flex;
      flex: none;
      width: var(--icon-size, 16px);
      height: var(--icon-size, 16px);
    }
    svg {
      width: 100%;
      fill: none;
      stroke: currentColor;
      stroke-width: 2;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
  `,
})
export class Icon {
  readonly name = input.required<IconName>();
  protected readonly paths = PATHS;
}
