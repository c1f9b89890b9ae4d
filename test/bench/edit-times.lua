-- Prints the seconds to the first diagnostics, and the median over 7 edits that each add a kernel.
local lsp = ...

local function seconds(action)
  local start = vim.loop.hrtime()
  action()
  return (vim.loop.hrtime() - start) / 1e9
end

local buffer
local opening = seconds(function() buffer = lsp.open(vim.env.SOURCE) end)
vim.bo[buffer].readonly = false
local edits = {}
for i = 1, 7 do
  edits[i] = seconds(function()
    local kernel = ("__global__ void added%d(int *p) { *p = %d; }"):format(i, i)
    for _, d in ipairs(lsp.after(buffer, function() vim.api.nvim_buf_set_lines(buffer, -1, -1, true, {kernel}) end)) do
      assert(d.severity ~= vim.lsp.protocol.DiagnosticSeverity.Error, d.message)
    end
  end)
end
table.sort(edits)
lsp.say(opening, edits[4])
