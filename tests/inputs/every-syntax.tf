terraform {
  backend "s3" { bucket = "b" }
}
provider "aws" { region = "a" }
provider "aws" {
  alias  = "b" // the other
  region = "b"
}
locals {
  a = [for k, v in var.m : "${k}=%{if v}1%{endif} $${x} \" #" if k != "c"]
  b = {
    x = -1.5e3, "y" : f(1, 2)...
    z = { for k in local.a :
      k => 1 }
  }
  c = <<-EOT
    ${local.a} /* text */
    ${local.b}

      # text
  EOT
  d = <<E
  %{for x in y~}
    ${x}
  %{endfor}
E
}
resource "t" "a" {
  count = var.on ? 1 : 0 /* why */
  dynamic "rule" {
    for_each = local.a
    content { port = rule.value }
  }
  rule {}
  provisioner "local-exec" { command = "a b" }
  lifecycle {
    ignore_changes = [tags["a"]]
  }
}
removed {
  from = t.b
  lifecycle { destroy = false }
}
removed { from = t.c }
variable v {}
