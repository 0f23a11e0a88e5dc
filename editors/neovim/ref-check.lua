-- Neovim 0.12: put this in init.lua, or save it as ~/.config/nvim/plugin/ref-check.lua.
vim.lsp.config('ref-check', {
  cmd = { 'ref-check', 'serve', 'lsp' },
  root_markers = { '.git', '.ref-check.yml', 'llp' },
  workspace_required = true,
  commands = {
    ['ref-check.showReferences'] = function(command)
      vim.fn.setqflist(vim.lsp.util.locations_to_items(command.arguments[3], 'utf-16'))
      vim.cmd.copen()
    end,
  },
  on_attach = function(client, buffer)
    vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
    vim.lsp.codelens.enable(true, { client_id = client.id })
  end,
})
vim.lsp.enable('ref-check')
