// What a page does while no AI app is using it. Each workload runs in the page, and gives a count to check.

export const WORKLOADS = {
  DOM: async () => {
    const list = document.body.appendChild(document.createElement('ul'));
    let changed = 0;
    for (let batch = 0; batch < 20; batch++) {
      const items = Array.from({ length: 500 }, () => list.appendChild(document.createElement('li')));
      for (const item of items) {
        item.className = 'row';
        item.textContent = `Item ${changed++}`;
      }
      // Mutation observers run here.
      await Promise.resolve();
      list.replaceChildren();
    }
    list.remove();
    return changed;
  },
  Listeners: () => {
    let heard = 0;
    const listener = () => heard++;
    for (let count = 0; count < 10_000; count++) {
      const element = document.createElement('div');
      for (const type of ['click', 'mousedown', 'keydown']) element.addEventListener(type, listener);
      element.dispatchEvent(new Event('click'));
      element.removeEventListener('click', listener);
    }
    return heard;
  },
};

export const WORK_DONE = 10_000;

/** The others are held against the first two, which differ in nothing and so show the noise. */
export const BYSTANDERS = [
  'No extension',
  'No extension, a second browser',
  'Unshared tab, another origin',
  'Unshared tab, the shared origin',
  'Shared tab, idle',
] as const;
