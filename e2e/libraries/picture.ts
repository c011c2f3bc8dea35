import type { Ai } from '../support/ai';

export interface Picture {
  readonly mimeType: string;
  /** In base64. */
  readonly data: string;
}

export interface Sample {
  readonly size: number[];
  /** Just inside the top left and bottom right corners, each as the nearest of `#000`, `#00f` and so on. */
  readonly corners: string[];
}

export async function takePicture(ai: Ai, options: Record<string, unknown> = {}): Promise<Picture> {
  const { content } = await ai.client.callTool({ name: 'screenshot', arguments: options });
  const picture = (content as (Picture & { type: string })[]).find(({ type }) => type === 'image');
  if (!picture) throw new Error(`There was no picture. The reply was:\n${JSON.stringify(content)}`);
  return picture;
}

/** Runs in a page, for Chrome's own decoders. */
export async function sample({ data }: Picture): Promise<Sample> {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
  canvas.drawImage(image, 0, 0);
  const colour = (x: number, y: number): string =>
    `#${[...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)].map((level) => (level > 127 ? 'f' : '0')).join('')}`;
  return { size: [image.width, image.height], corners: [colour(2, 2), colour(image.width - 3, image.height - 3)] };
}
