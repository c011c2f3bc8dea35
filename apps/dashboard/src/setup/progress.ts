import { ChangeDetectionStrategy, Component, computed, input } from '@angular/core';
import type { Overview } from '@sitebridge/protocol';
import { Icon } from '@sitebridge/ui';

@Component({
  selector: 'sb-progress',
  imports: [Icon],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <h2>Give your AI app a site that you are signed in to</h2>
    <p class="muted">It reaches only the sites that you choose, and changes nothing without your approval.</p>
    <ol aria-label="Set-up">
      @for (stage of stages(); track stage.name) {
        <li [class.done]="stage.done" [attr.aria-current]="stage === current() ? 'step' : null">
          {{ stage.name }}
          @if (stage.done) {
            <sb-icon name="check" /><span class="cdk-visually-hidden">(done)</span>
          }
        </li>
      }
    </ol>
  `,
  styles: `
    h2 {
      margin-bottom: 4px;
      font-size: 1.5rem;
      letter-spacing: -0.02em;
    }
    ol {
      display: grid;
      grid-template-columns: repeat(auto-fit, minmax(130px, 1fr));
      gap: 12px 8px;
      margin-top: 24px;
    }
    li {
      display: flex;
      align-items: center;
      gap: 4px;
      padding-top: 8px;
      border-top: 4px solid var(--sb-line);
      color: var(--sb-muted);
      font-size: 0.8125rem;
    }
    .done {
      border-color: var(--sb-brand);
      color: var(--sb-brand);
    }
    [aria-current] {
      border-color: color-mix(in srgb, var(--sb-brand) 45%, var(--sb-line));
      color: var(--sb-text);
      font-weight: 600;
    }
  `,
})
export class Progress {
  readonly overview = input.required<Overview>();

  protected readonly stages = computed(() => {
    const { browsers, sites, connections } = this.overview();
    return [
      { name: 'Set up Chrome', done: browsers.length > 0 },
      { name: 'Choose a site', done: sites.length > 0 },
      { name: 'Allow it', done: sites.some((site) => site.presence) },
      { name: 'Sign in', done: sites.some((site) => site.ready) },
      { name: 'Connect your AI app', done: connections.some((connection) => connection.lastUse) },
    ];
  });
  protected readonly current = computed(() => this.stages().find((stage) => !stage.done));
}
