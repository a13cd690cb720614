import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const looks = {
  desktop: { width: 1280, height: 800, colorScheme: 'light' },
  phone: { width: 320, height: 740, colorScheme: 'dark' },
} as const;

// Axe's tags for the criteria of WCAG 2.2 at levels A and AA.
const wcag = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

// A toast or the week's sheet floats over whichever control has scrolled under it, which says nothing of that control's size.
const isCovered = ({ any }: { any: { data: unknown }[] }) =>
  any.some(({ data }) => (data as { messageKey?: string } | null)?.messageKey === 'partiallyObscured');

// The page behind a dialog takes no taps, so its controls are no targets.
const isBehindDialog = (page: Page, selector: string) =>
  page.evaluate(
    (css) => Boolean(document.querySelector('dialog[open]')) && !document.querySelector(css)?.closest('dialog'),
    selector,
  );

/** Checks what is on screen in both looks. With SCREENSHOTS set to a folder, also saves a picture of each. */
export async function inspect(page: Page, name: string) {
  await expect(page.getByRole('heading', { level: 1 }).first()).toBeVisible();
  await expect(page.getByRole('status', { name: 'Loading' })).toHaveCount(0);
  await expect(page.getByText('This did not load')).toHaveCount(0);
  for (const [look, { colorScheme, ...size }] of Object.entries(looks)) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const overflow = () =>
      page.evaluate(() =>
        Math.max(
          ...[document.documentElement, ...document.querySelectorAll('dialog')].map(
            (box) => box.scrollWidth - box.clientWidth,
          ),
        ),
      );
    await expect.poll(overflow, `${name} fits a ${look}`).toBeLessThanOrEqual(0);
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'], rules: { 'target-size': { enabled: true } } })
      .analyze();
    const faults: string[] = [];
    for (const { id, tags, impact, nodes } of violations) {
      // Of axe's other advice, only the serious counts.
      if (!tags.some((tag) => wcag.includes(tag)) && impact !== 'serious' && impact !== 'critical') continue;
      for (const node of nodes) {
        const excused =
          id === 'target-size' && (isCovered(node) || (await isBehindDialog(page, String(node.target[0]))));
        if (!excused) faults.push(`${id}: ${node.html}`);
      }
    }
    expect.soft(faults, `${name} on a ${look}`).toEqual([]);
    const folder = process.env.SCREENSHOTS;
    if (folder)
      await page.screenshot({
        path: `${folder}/${name}-${look}.png`,
        fullPage: (await page.getByRole('dialog').count()) === 0,
      });
  }
}
