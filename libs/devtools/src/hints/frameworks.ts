// How frameworks and libraries give themselves away in a production build. The rules are data, so any collector can serve them.

export interface FrameworkRule {
  readonly name: string;
  /**
   * Chains of properties. One starts at the window or, after `@`, at the first element that has a property beginning so.
   * A value that reads as a version is taken for it.
   */
  readonly paths?: readonly string[];
  /** The value of an attribute that a selector ends with is likewise taken for the version. */
  readonly selectors?: readonly string[];
  /** Weak: a script's address. */
  readonly script?: RegExp;
}

/** What was found, by path or selector: a text, or else empty. */
export type Findings = Readonly<Record<string, string>>;

export const FRAMEWORKS: readonly FrameworkRule[] = [
  { name: 'Next.js', paths: ['next.version', '__NEXT_DATA__', '__next_f'], script: /\/_next\/static\// },
  { name: 'Nuxt', paths: ['__NUXT__', 'useNuxtApp'], selectors: ['#__nuxt'], script: /\/_nuxt\// },
  { name: 'SvelteKit', selectors: ['#svelte-announcer'], script: /\/_app\/immutable\// },
  { name: 'Remix', paths: ['__remixContext'] },
  { name: 'React Router', paths: ['__reactRouterVersion', '__reactRouterContext'] },
  { name: 'Gatsby', selectors: ['#___gatsby'] },
  { name: 'Astro', selectors: ['astro-island'], script: /\/_astro\// },
  { name: 'React', paths: ['React.version', '@__reactContainer$', '@__reactFiber$', '@_reactRootContainer'] },
  { name: 'Preact', paths: ['preact.render', '@__k.__k'] },
  { name: 'Vue', paths: ['@__vue_app__.version', 'Vue.version', '@__vue__', '__VUE__'] },
  { name: 'Angular', paths: ['@__ngContext__'], selectors: ['[ng-version]'] },
  { name: 'AngularJS', paths: ['angular.version.full'] },
  { name: 'Svelte', paths: ['__svelte.v'], selectors: ['[class^="svelte-"],[class*=" svelte-"]'] },
  { name: 'Solid', paths: ['Solid$$', '_$HY'] },
  { name: 'Qwik', selectors: ['[q\\:version]'] },
  { name: 'Ember', paths: ['Ember.VERSION'], selectors: ['.ember-application'] },
  { name: 'Lit', paths: ['litElementVersions.0', 'litHtmlVersions'] },
  { name: 'Alpine.js', paths: ['Alpine.version', '@_x_dataStack'] },
  { name: 'htmx', paths: ['htmx.version'] },
  { name: 'Turbo', paths: ['Turbo.session'] },
  { name: 'Livewire', paths: ['Livewire'] },
  { name: 'Backbone', paths: ['Backbone.VERSION'] },
  { name: 'jQuery', paths: ['jQuery.fn.jquery', '$.fn.jquery'] },
  { name: 'jQuery UI', paths: ['jQuery.ui.version'] },
  { name: 'Bootstrap', paths: ['bootstrap.Modal', 'jQuery.fn.modal.Constructor.VERSION'] },
  { name: 'Lodash or Underscore', paths: ['_.VERSION'] },
  { name: 'D3', paths: ['d3.version', 'd3.select'] },
  { name: 'Moment.js', paths: ['moment.version'] },
  { name: 'Axios', paths: ['axios.VERSION'] },
  { name: 'Apollo Client', paths: ['__APOLLO_CLIENT__.version'] },
  { name: 'Three.js', paths: ['__THREE__'] },
  { name: 'Zone.js', paths: ['Zone.__symbol__'] },
  { name: 'WordPress', script: /\/wp-(?:includes|content)\// },
];

const VERSION = /^\d{1,4}(?:\.\d{1,4}){0,3}(?:-[a-z]{1,10}(?:\.\d{1,4})?)?$/;

/** As `Vue 3.5.1`. Nothing of the page's is passed on but a version. */
export function frameworksIn(findings: Findings, scriptUrls: readonly string[]): string[] {
  return FRAMEWORKS.flatMap(({ name, paths = [], selectors = [], script }) => {
    const found = [...paths, ...selectors].flatMap((sign) => findings[sign] ?? []);
    if (!found.length && !scriptUrls.some((url) => script?.test(url))) return [];
    return `${name} ${found.find((value) => VERSION.test(value)) ?? ''}`.trim();
  });
}
