import { expect, type Page } from '@playwright/test';

/** Opens a dialog, fills it in, and submits it. */
export async function change(page: Page, opener: string, action: string, fields: Record<string, string> = {}) {
  await page.getByRole('button', { name: opener }).click();
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label, { exact: true }).fill(value);
  await dialog.getByRole('button', { name: action, exact: true }).click();
  await expect(dialog).toBeHidden();
}
