<!-- @component The colour of an entity's type. The type is always named beside it. -->
<script lang="ts">
  let { token }: { token: string } = $props();
</script>

<span style:background="var({token})"></span>

<style>
  span {
    display: block;
    flex: none;
    width: 9px;
    height: 9px;
    border-radius: 50%;
  }
</style>
